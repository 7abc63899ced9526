package dev.weft.platform.export;

import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.ok;
import static com.github.tomakehurst.wiremock.client.WireMock.put;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import dev.weft.platform.audit.AuditEntry;
import dev.weft.platform.device.Tls;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class S3SinkTest {
    private static final AuditEntry ENTRY = new AuditEntry(
            1, Instant.EPOCH, "weft", null, "test", AuditEntry.Outcome.SUCCEEDED, null, null, null, "", "");

    @Test
    void temporaryCredentialsSendTheirSessionTokenUnderTheSignature() {
        WireMockServer store =
                new WireMockServer(options().bindAddress("127.0.0.1").dynamicPort());
        store.start();
        try {
            store.stubFor(put(anyUrl()).willReturn(ok()));
            S3Sink.Bucket bucket = new S3Sink.Bucket(
                    "http://127.0.0.1:" + store.port() + "/audit",
                    "us-east-1",
                    "key",
                    "secret",
                    "for-an-hour",
                    Duration.ZERO,
                    new Tls(null, null, null));

            new S3Sink(bucket).send(List.of(new AuditFeed.Line(1, ENTRY, "{}")));

            LoggedRequest request = store.getAllServeEvents().get(0).getRequest();
            assertThat(request.getHeader("X-Amz-Security-Token")).isEqualTo("for-an-hour");
            assertThat(request.getHeader("Authorization")).contains("x-amz-security-token");
        } finally {
            store.stop();
        }
    }
}
