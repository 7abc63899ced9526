package dev.weft.driver.ndfc;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.FabricObject;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class NdfcHandMadeTest extends SimulatedNdfc {
    private JsonNode attachment() {
        return new Attachments(person, () -> SwitchInventory.read(person))
                .of(Resource.VRF, Set.of("gold")).stream()
                        .filter(its -> its.leaf().equals(BORDERS.get(1)))
                        .findFirst()
                        .orElseThrow()
                        .details();
    }

    private void editAttachment(Consumer<ObjectNode> edit) {
        String links = attachment().path("extensionValues").asText();
        attachByHand(
                Resource.VRF, "gold", 3610, entry -> edit.accept(entry.put("extensionValues", links)), "SN-BORDER2B");
    }

    @Test
    void aHandMadeVrfKeepsItsSettingsWhileItIsPeeredAndEndsAsItBegan() {
        List<FabricObject> registered = asItIs(preloadHandMade());
        editAttachment(entry -> entry.put(
                "extensionValues",
                entry.path("extensionValues")
                        .asText()
                        .replace("IF_NAME", "PEER_VRF_NAME\\\":\\\"fw-gold\\\",\\\"IF_NAME")));
        setTemplateValue(Resource.VRF, "gold", "maxBgpPaths", "4");
        settle(handMade(registered, false));
        JsonNode links = NdfcJson.embedded(attachment(), "extensionValues").path("VRF_LITE_CONN");
        assertThat(links.asText()).contains("fw-gold");

        settle(handMade(registered, true));
        assertThat(attachment().path("freeformConfig").asText()).contains("route-target import");
        assertThat(attachment().path("extensionValues").asText()).contains("fw-gold");
        settle(handMade(registered, false));

        assertThat(NdfcJson.text(attachment(), "freeformConfig")).isEmpty();
        assertThat(NdfcJson.embedded(attachment(), "extensionValues").path("VRF_LITE_CONN"))
                .isEqualTo(links);
        assertThat(fabric.report().state().at("/vrfs/gold/config/maxBgpPaths").asText())
                .isEqualTo("4");
    }

    @Test
    void aTenantsChangeStopsAtTextThatWasAddedToAHandMadeVrfAndNamesIt() {
        List<FabricObject> registered = asItIs(preloadHandMade());
        editAttachment(entry -> entry.put("freeformConfig", "vrf context gold\n  ip route 192.0.2.0/24 Null0"));
        long writes = fabric.report().writes();

        assertThat(outcome(handMade(registered, true)).toString()).contains("made by hand", "192.0.2.0/24");

        assertThat(fabric.report().writes()).isEqualTo(writes);
    }
}
