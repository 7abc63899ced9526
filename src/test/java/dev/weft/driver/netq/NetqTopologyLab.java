package dev.weft.driver.netq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.domain.ethernet.CableSurvey;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.testing.LabData;
import dev.weft.testing.WireTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the driver against a reply that was recorded from a real NetQ. */
class NetqTopologyLab extends WireTest {
    private static NetqTopology netq(String premises) {
        answer(
                "POST /api/netq/auth/v1/login",
                200,
                quoted(
                        "{'access_token': 'first', 'premises': [{'name': 'east', 'opid': 0}, {'name': 'west', 'opid': 7}]}"));
        answer("GET /api/netq/auth/v1/select/opid/7", 200, quoted("{'access_token': 'second'}"));
        return new NetqTopology(new NetqApiSettings(wireUrl() + "/api/netq", "weft", "secret", premises, NO_TLS));
    }

    @Test
    void theCablesAreReadWithThePremisesTokenAndNamedByTheirDevices() throws IOException {
        answer(
                "POST /api/netq/telemetry/v1/object/topologygraph/fetch-topology",
                200,
                Files.readString(LabData.path("netq/topologyGraph.json")));

        CableSurvey survey = netq("west").survey();

        assertThat(survey.switches()).hasSize(11);
        assertThat(survey.cables())
                .hasSize(79)
                .allMatch(cable -> survey.switches()
                        .containsAll(List.of(cable.one().device(), cable.other().device())));
        assertThat(requests())
                .map(request -> request.getHeader("Authorization"))
                .containsExactly(null, "Bearer first", "Bearer second");
    }

    @Test
    void aReplyWithoutAGraphIsAFaultAndNotAFabricWithoutCables() {
        answer("POST /api/netq/telemetry/v1/object/topologygraph/fetch-topology", 200, "[]");

        assertThatThrownBy(netq("west")::survey)
                .isInstanceOf(DeviceUnavailable.class)
                .hasMessageContaining("nodes is not a list");
        assertThatThrownBy(netq(null)::survey).hasMessage("Set weft.netq-api.premises to one of [east, west]");
    }
}
