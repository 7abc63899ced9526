package dev.weft.platform.http;

import jakarta.servlet.http.HttpServletRequest;

/** The connection of a request whose reply is held back. The server puts one into each request's attributes. */
@FunctionalInterface
public interface ClientConnection {
    String ATTRIBUTE = ClientConnection.class.getName();

    /** Whether the client has closed it, or has gone on to send something else. Never blocks. */
    boolean isAbandoned();

    static ClientConnection of(HttpServletRequest request) {
        return (ClientConnection) request.getAttribute(ATTRIBUTE);
    }
}
