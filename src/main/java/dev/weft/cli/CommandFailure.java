package dev.weft.cli;

/** Ends a command, with a sentence for its user. */
final class CommandFailure extends RuntimeException {
    final Exit exit;

    CommandFailure(Exit exit, String message) {
        super(message, null, false, false);
        this.exit = exit;
    }
}
