package dev.weft.platform.net;

import java.util.regex.Pattern;

/** Traffic to loopback crosses no network, and so needs no TLS. */
public final class Loopback {
    private static final Pattern HOST = Pattern.compile("localhost|::1|\\[::1]|127(\\.[0-9]+){3}");

    private Loopback() {}

    /** Judges a URL's host by its text alone, since a name may later resolve to something else. */
    public static boolean is(String host) {
        return HOST.matcher(host).matches();
    }
}
