/** Bytes to and from payments, reports and a bank's answers. */
package dev.corridor.format;
