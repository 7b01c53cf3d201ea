package dev.corridor.cli;

/** A command could not do its job. The message is one line for a person. */
final class CommandFailed extends RuntimeException {
    private static final long serialVersionUID = 1L;

    CommandFailed(String message) {
        super(message);
    }
}
