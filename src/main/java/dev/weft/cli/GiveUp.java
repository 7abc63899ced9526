package dev.weft.cli;

/** Ends a command, with a sentence for its user. */
final class GiveUp extends RuntimeException {
    final Exit exit;

    GiveUp(Exit exit, String message) {
        super(message, null, false, false);
        this.exit = exit;
    }
}
