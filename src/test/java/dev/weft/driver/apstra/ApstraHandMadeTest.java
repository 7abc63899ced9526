package dev.weft.driver.apstra;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.FabricObject;
import java.util.List;
import org.junit.jupiter.api.Test;

class ApstraHandMadeTest extends SimulatedApstra {
    @Test
    void aHandMadeZoneKeepsItsSettingsWhileItIsPeeredAndEndsAsItBegan() {
        List<FabricObject> registered = asItIs(preloadHandMade());
        ObjectNode network = row("virtual-networks", "gold-net1").put("l3_mtu", 9000);
        network.path("bound_to")
                .forEach(binding -> binding.<ObjectNode>require()
                        .withArray("access_switch_node_ids")
                        .add("access1"));
        apstra.commitByHand("PATCH virtual-networks/v-gold-net1", network.retain("l3_mtu", "bound_to"));
        JsonNode subnet = row("virtual-networks", "gold-net1");
        JsonNode zone = row("security-zones", "gold");
        JsonNode configlets = state().path("configlets");

        settle(handMade(registered, true));
        assertThat(state().path("configlets")).isNotEqualTo(configlets);
        assertThat(row("virtual-networks", "gold-net1")).isEqualTo(subnet);
        settle(handMade(registered, false));

        assertThat(row("virtual-networks", "gold-net1")).isEqualTo(subnet);
        assertThat(row("security-zones", "gold")).isEqualTo(zone);
        assertThat(state().path("configlets")).isEqualTo(configlets);
    }
}
