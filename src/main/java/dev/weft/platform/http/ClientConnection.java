package dev.weft.platform.http;

import jakarta.servlet.http.HttpServletRequest;

/**
 * The client's connection, for a request that is waiting for its reply. The server stores one in each request's
 * attributes.
 */
@FunctionalInterface
public interface ClientConnection {
    String ATTRIBUTE = ClientConnection.class.getName();

    /**
     * Whether the client has closed the connection, or has started to send another request on it. This never blocks.
     */
    boolean isAbandoned();

    static ClientConnection of(HttpServletRequest request) {
        return (ClientConnection) request.getAttribute(ATTRIBUTE);
    }
}
