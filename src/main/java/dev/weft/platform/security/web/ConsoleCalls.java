package dev.weft.platform.security.web;

import jakarta.servlet.http.HttpServletRequest;

/**
 * The console calls the API's own routes, with the browser's session and a CSRF token in place of a JWT. It says so in a
 * header, which no other site's page can set, and without which the API never looks at a session.
 */
public final class ConsoleCalls {
    private ConsoleCalls() {}

    public static boolean includes(HttpServletRequest request) {
        return request.getHeader("X-Weft-Console") != null
                && request.getServletPath().startsWith("/api/");
    }
}
