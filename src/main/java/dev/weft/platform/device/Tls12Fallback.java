package dev.weft.platform.device;

import dev.weft.platform.device.DeviceHttp.Reply;
import java.util.List;
import java.util.function.Function;
import javax.net.ssl.SSLHandshakeException;
import okhttp3.ConnectionSpec;
import okhttp3.Handshake;
import okhttp3.OkHttpClient;
import okhttp3.TlsVersion;
import org.jspecify.annotations.Nullable;

/**
 * Gets a client certificate to a server that asks for it only after it has seen the request, as Apache does when the
 * rule is on a path. On TLS 1.3 that takes post-handshake authentication, which the JDK lacks, so the server answers 403.
 * On TLS 1.2 it renegotiates instead. A request that got a 403 had no effect, so even a write can be sent again.
 */
final class Tls12Fallback {
    private static final List<ConnectionSpec> TLS_1_2 = List.of(new ConnectionSpec.Builder(ConnectionSpec.MODERN_TLS)
            .tlsVersions(TlsVersion.TLS_1_2)
            .build());

    /** @param handshake null for plain HTTP */
    record Exchange(Reply reply, @Nullable Handshake handshake) {
        private boolean wasRefusedOnTls13WithoutCertificate() {
            return reply.status() == 403
                    && handshake != null
                    && handshake.tlsVersion() == TlsVersion.TLS_1_3
                    && handshake.localCertificates().isEmpty();
        }
    }

    private final boolean hasCertificate;
    private volatile boolean needed;

    Tls12Fallback(boolean hasCertificate) {
        this.hasCertificate = hasCertificate;
    }

    Tls12Fallback forAnotherDevice() {
        return new Tls12Fallback(hasCertificate);
    }

    Reply send(OkHttpClient client, Function<OkHttpClient, Exchange> call) {
        if (needed) {
            return overTls12(client, call);
        }
        Exchange first = call.apply(client);
        if (!hasCertificate || !first.wasRefusedOnTls13WithoutCertificate()) {
            return first.reply();
        }
        try {
            return overTls12(client, call);
        } catch (DeviceUnavailable fault) {
            // The server does not allow TLS 1.2, and its 403 says more than the failed handshake does.
            if (fault.getCause() instanceof SSLHandshakeException) {
                return first.reply();
            }
            throw fault;
        }
    }

    private Reply overTls12(OkHttpClient client, Function<OkHttpClient, Exchange> call) {
        try {
            Reply reply = call.apply(
                            client.newBuilder().connectionSpecs(TLS_1_2).build())
                    .reply();
            needed = reply.status() != 403;
            return reply;
        } catch (DeviceUnavailable fault) {
            // The server may have been reconfigured, so the next call starts with TLS 1.3 again.
            needed = false;
            throw fault;
        }
    }
}
