package dev.corridor.ledger;

import dev.corridor.payment.AlertKind;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An alert, in the one shape that the API, the webhook and the topic share. */
public record Alert(AlertKind kind, @Nullable String uetr, String summary, Instant raisedAt) {}
