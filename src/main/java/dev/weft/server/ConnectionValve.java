package dev.weft.server;

import dev.weft.platform.http.ClientConnection;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.apache.coyote.ActionCode;
import org.apache.tomcat.util.net.ApplicationBufferHandler;
import org.springframework.boot.web.embedded.tomcat.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/**
 * Keeps clients from holding on to the server's threads and connections, where the Servlet API has no say. Tomcat
 * does not watch the connection of a reply that is held back, and after a refusal it spends a thread on reading the
 * rest of the body, for as long as the client takes to send it.
 */
@Component
class ConnectionValve extends ValveBase implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {
    private static final int MOST_BYTES_DISCARDED = 2 << 20;

    private final Semaphore discarding = new Semaphore(16);

    ConnectionValve() {
        super(true);
    }

    @Override
    public void customize(TomcatServletWebServerFactory server) {
        server.addEngineValves(this);
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        if (request.getAttribute(ClientConnection.ATTRIBUTE) instanceof HeldConnection resumed) {
            resumed.setHeld(false);
        }
        HeldConnection connection = new HeldConnection(request.getCoyoteRequest());
        request.setAttribute(ClientConnection.ATTRIBUTE, connection);
        getNext().invoke(request, response);
        if (request.isAsync()) {
            request.getAsyncContextInternal().addListener(connection);
            connection.setHeld(true);
        } else if (!request.getCoyoteRequest().isFinished()) {
            response.finishResponse();
            discardBody(request.getCoyoteRequest());
        }
    }

    /** A client that is cut off while it sends may never read the reply, so a few threads do wait for the rest. */
    private void discardBody(org.apache.coyote.Request request) throws IOException {
        boolean mayWait = discarding.tryAcquire();
        try {
            Sink sink = new Sink();
            int discarded = 0;
            int read = 0;
            while (read >= 0
                    && discarded <= MOST_BYTES_DISCARDED
                    && !request.isFinished()
                    && (mayWait || hasArrived(request))) {
                read = request.doRead(sink);
                discarded += read;
            }
        } finally {
            if (mayWait) {
                discarding.release();
            }
            if (!request.isFinished()) {
                request.action(ActionCode.DISABLE_SWALLOW_INPUT, null);
            }
        }
    }

    /** What has arrived of a chunked body may be a chunk's header alone, and reading it would block. */
    private static boolean hasArrived(org.apache.coyote.Request request) {
        return request.getContentLengthLong() >= 0 && HeldConnection.isReadable(request);
    }

    private static final class Sink implements ApplicationBufferHandler {
        private ByteBuffer buffer = ByteBuffer.allocate(0);

        @Override
        public void setByteBuffer(ByteBuffer bytes) {
            buffer = bytes;
        }

        @Override
        public ByteBuffer getByteBuffer() {
            return buffer;
        }

        @Override
        public void expand(int size) {
            // Tomcat hands over a buffer of its own.
        }
    }
}
