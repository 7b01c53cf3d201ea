/** Asking a correspondent what became of a payment. */
package dev.corridor.inquiry;
