/** The truth: all the SQL. Changes go through {@link Ledger} and share commits; the other classes read. */
package dev.corridor.ledger;
