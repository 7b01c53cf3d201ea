/** The HTTP API's handlers, as the beans that {@code api.yaml} calls, and who may call them. */
package dev.corridor.api;
