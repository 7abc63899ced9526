package dev.weft.cli;

/** Ends a command with an exit code and a message for its user. */
final class CommandFailure extends RuntimeException {
    final Exit exit;

    CommandFailure(Exit exit, String message) {
        super(message, null, false, false);
        this.exit = exit;
    }
}
