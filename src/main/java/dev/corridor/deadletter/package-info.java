/** The desk: explaining dead letters, and proposing, approving and carrying out decisions about them. */
package dev.corridor.deadletter;
