package dev.corridor.payment;

import org.jspecify.annotations.Nullable;

/** Who pays or is paid. The agent is that party's bank. */
public record Party(String name, String account, @Nullable Bic agent) {}
