package dev.weft.server;

import dev.weft.platform.http.ClientConnection;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import org.apache.coyote.ActionCode;
import org.apache.coyote.Request;

/**
 * Detects a client that has disconnected while its reply is delayed. It reads the socket only during that delay,
 * because at any other time Tomcat is using the socket, perhaps for another request.
 */
final class HeldConnection implements ClientConnection, AsyncListener {
    private final Request request;
    private boolean held;

    HeldConnection(Request request) {
        this.request = request;
    }

    /** Tries a read that does not block. Tomcat reports the end of the stream as one byte that can be read. */
    static boolean isReadable(Request request) {
        request.action(ActionCode.AVAILABLE, true);
        return request.getAvailable() > 0;
    }

    synchronized void setHeld(boolean held) {
        this.held = held;
    }

    @Override
    public synchronized boolean isAbandoned() {
        return held && isReadable(request);
    }

    @Override
    public void onComplete(AsyncEvent event) {
        setHeld(false);
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        setHeld(false);
    }

    @Override
    public void onError(AsyncEvent event) {
        setHeld(false);
    }

    @Override
    public void onStartAsync(AsyncEvent event) {
        setHeld(false);
    }
}
