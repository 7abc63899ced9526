package dev.weft.sandbox.nmx;

/** Ends a call with a return code other than success. */
final class Refused extends RuntimeException {
    static final int BAD_PARAMETER = 2;
    static final int GENERIC = 3;
    static final int VERSION_MISMATCH = 7;
    static final int NOT_CONFIGURED = 9;
    static final int CONNECTION_NOT_VALID = 10;
    static final int RESOURCE_IN_USE = 13;
    static final int RESOURCE_NOT_IN_USE = 14;
    static final int RESOURCE_EXHAUSTED = 15;
    static final int ID_NOT_IN_USE = 19;
    static final int NAME_IN_USE = 20;
    static final int NAME_NOT_IN_USE = 21;

    private final int code;

    Refused(int code) {
        super("code " + code, null, false, false);
        this.code = code;
    }

    static void unless(boolean allowed, int code) {
        if (!allowed) {
            throw new Refused(code);
        }
    }

    int code() {
        return code;
    }
}
