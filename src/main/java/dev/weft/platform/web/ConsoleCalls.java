package dev.weft.platform.web;

import jakarta.servlet.http.HttpServletRequest;

/**
 * Recognises the console's calls to the API, which use the browser's session and a CSRF token in place of a JWT. The
 * console marks them with a header that another site's page cannot set. Without that header, the API ignores the
 * session.
 */
public final class ConsoleCalls {
    private ConsoleCalls() {}

    public static boolean includes(HttpServletRequest request) {
        return request.getHeader("X-Weft-Console") != null
                && request.getServletPath().startsWith("/api/");
    }
}
