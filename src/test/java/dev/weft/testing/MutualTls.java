package dev.weft.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.weft.platform.device.Tls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;

/** A stub device that has a certificate from the site's own CA, and requires a client certificate. */
public final class MutualTls implements AutoCloseable {
    private static final HeldCertificate AUTHORITY =
            new HeldCertificate.Builder().certificateAuthority(0).build();
    private static final HeldCertificate CLIENT =
            new HeldCertificate.Builder().commonName("weft").signedBy(AUTHORITY).build();

    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final HttpsServer server;
    private final Tls client;

    /** Starts a device that answers every call with this body. */
    public MutualTls(Path files, String certifiedName, String body) throws IOException {
        client = new Tls(
                Files.writeString(files.resolve("ca.pem"), AUTHORITY.certificatePem()),
                Files.writeString(files.resolve("client.pem"), CLIENT.certificatePem()),
                Files.writeString(files.resolve("key.pem"), CLIENT.privateKeyPkcs8Pem()));
        SSLContext context = new HandshakeCertificates.Builder()
                .heldCertificate(new HeldCertificate.Builder()
                        .addSubjectAlternativeName(certifiedName)
                        .signedBy(AUTHORITY)
                        .build())
                .addTrustedCertificate(AUTHORITY.certificate())
                .build()
                .sslContext();
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(context) {
            @Override
            public void configure(HttpsParameters parameters) {
                SSLParameters mutual = context.getDefaultSSLParameters();
                mutual.setNeedClientAuth(true);
                parameters.setSSLParameters(mutual);
            }
        });
        server.createContext("/", exchange -> {
            calls.add(exchange.getRequestURI().getPath() + " as "
                    + ((HttpsExchange) exchange).getSSLSession().getPeerPrincipal()
                    + (exchange.getRequestHeaders().containsKey("Authorization") ? "" : " without Authorization"));
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        });
        server.start();
    }

    public String url() {
        return "https://127.0.0.1:" + server.getAddress().getPort();
    }

    public Tls clientSettings() {
        return client;
    }

    public List<String> calls() {
        return calls;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
