package dev.weft.platform.net;

import java.util.regex.Pattern;

/** Recognises loopback hosts. Traffic to them crosses no network, and so needs no TLS. */
public final class Loopback {
    private static final Pattern HOST = Pattern.compile("localhost|::1|\\[::1]|127(\\.[0-9]+){3}");

    private Loopback() {}

    /** Checks the text of a URL's host without resolving it, because a name may later resolve to another address. */
    public static boolean is(String host) {
        return HOST.matcher(host).matches();
    }
}
