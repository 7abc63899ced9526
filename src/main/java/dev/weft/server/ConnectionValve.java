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
 * Keeps clients from tying up the server's threads and connections, in two cases that the Servlet API cannot control.
 * Tomcat does not notice when a client disconnects while its reply is delayed. And after a refusal, Tomcat uses a
 * thread to read the rest of the body, for as long as the client takes to send it.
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

    /**
     * Reads and drops the rest of a request's body. A client that is disconnected while it sends may never read the
     * reply, so a limited number of threads wait for the rest.
     */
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

    /**
     * Is always false for a chunked body, because only a chunk's header may have arrived, and reading would then block.
     */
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
            // Tomcat supplies its own buffer, so this one never has to grow.
        }
    }
}
