package dev.weft.service.instance;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostNamesTest {
    @ParameterizedTest
    @CsvSource({
        "gpu_box, gpu-box, gpu-box",
        "a..b, a-b, a-b",
        "x., x, x",
        "x-_-, x, x",
        "a.-b, a--b, a--b",
        "gpu1.dc, gpu1-dc, gpu1.dc",
        "Web-1, Web-1, Web-1"
    })
    void everyNameGivesAValidHostName(String name, String asServer, String asClusterNode) {
        assertThat(HostNames.ofServer(name)).isEqualTo(asServer);
        assertThat(HostNames.ofClusterNode(name)).isEqualTo(asClusterNode);
    }
}
