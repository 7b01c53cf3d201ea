package dev.corridor.delivery;

/** For a route to throw before the send. Any other exception holds the payment; this one hands it to the desk. */
public final class Blocked extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Blocked(String why) {
        super(why, null, false, false);
    }
}
