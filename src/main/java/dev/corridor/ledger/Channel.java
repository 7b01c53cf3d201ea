package dev.corridor.ledger;

/** One way out of the hub. Each drains alone, so a destination that is down holds up no other. */
public enum Channel implements Bells.Bell {
    OUTCOMES,
    REMINDERS,
    REPLAYS,
    DEAD_LETTERS,
    REFUSALS,
    EXCEPTIONS,
    ALERTS,
    WEBHOOK
}
