package dev.weft.platform.http;

import java.util.regex.Pattern;

/** Reads the secret from an {@code Authorization} header, for the routes that take a key of Weft's instead of a JWT. */
public final class BearerToken {

    private static final Pattern SCHEME = Pattern.compile("(?i)^bearer\\s+");

    private BearerToken() {}

    /** The word "Bearer" is optional, and may be in any case. */
    public static String from(String authorization) {
        return SCHEME.matcher(authorization.strip()).replaceFirst("");
    }
}
