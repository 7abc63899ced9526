package dev.weft.fabric.ndfc;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.fabric.SwitchName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The fabric's switches. Weft knows them by name, and NDFC by serial number. */
record Inventory(Map<SwitchName, String> serials) {

    /** Read for every batch, since a replaced switch keeps its name and changes its serial number. */
    static Inventory read(NdfcClient client) {
        Map<SwitchName, String> serials = new HashMap<>();
        JsonNode reply = client.get(client.lan("control/fabrics/{fabric}/inventory/switchesByFabric"));
        for (JsonNode device : NdfcJson.list(reply, "the inventory")) {
            String name = NdfcJson.text(device, "logicalName");
            String serial = NdfcJson.text(device, "serialNumber");
            if (!name.isEmpty() && !serial.isEmpty()) {
                serials.put(new SwitchName(name), serial);
            }
        }
        return new Inventory(serials);
    }

    Optional<String> serialOf(SwitchName leaf) {
        return Optional.ofNullable(serials.get(leaf));
    }
}
