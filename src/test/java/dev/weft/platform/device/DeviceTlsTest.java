package dev.weft.platform.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.testing.MutualTls;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import okhttp3.Request;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeviceTlsTest {
    @TempDir
    Path files;

    @Test
    void theSitesAuthorityAndAClientCertificateGetIn() throws IOException {
        assertThat(call("127.0.0.1", tls -> tls)).isEqualTo(200);
    }

    @Test
    void anUnknownAuthorityIsRefused() {
        assertThatThrownBy(
                        () -> call("127.0.0.1", tls -> new Tls(null, tls.clientCertificateFile(), tls.clientKeyFile())))
                .isInstanceOf(DeviceUnavailable.class)
                .hasMessageContaining("PKIX");
    }

    @Test
    void aCertificateForAnotherNameIsRefused() {
        assertThatThrownBy(() -> call("other.example", tls -> tls))
                .isInstanceOf(DeviceUnavailable.class)
                .hasMessageContaining("not verified");
    }

    @Test
    void withoutAClientCertificateTheDeviceIsUnavailable() {
        assertThatThrownBy(() -> call("127.0.0.1", tls -> new Tls(tls.caFile(), null, null)))
                .isInstanceOf(DeviceUnavailable.class);
    }

    @Test
    void plainHttpBeyondLoopbackAndAMissingFileAreRefusedAtTheStart() {
        assertThatThrownBy(() -> new DeviceHttp("NDFC", "http://ndfc.example", new Tls(null, null, null)))
                .hasMessageContaining("must be https");
        assertThatThrownBy(() ->
                        new DeviceHttp("NDFC", "https://ndfc.example", new Tls(files.resolve("none.pem"), null, null)))
                .hasMessageContaining("none.pem cannot be read");
    }

    private int call(String certifiedName, UnaryOperator<Tls> settings) throws IOException {
        try (MutualTls device = new MutualTls(files, certifiedName, "")) {
            DeviceHttp http = new DeviceHttp("NDFC", device.url(), settings.apply(device.clientSettings()));
            return http.read(new Request.Builder().url(http.url("ping").build()))
                    .status();
        }
    }
}
