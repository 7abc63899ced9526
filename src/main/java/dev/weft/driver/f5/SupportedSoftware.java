package dev.weft.driver.f5;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.platform.device.DeviceUnavailable;

/** Checks that the BIG-IP and AS3 are releases whose behaviour the driver knows. */
final class SupportedSoftware {
    /** AS3 has needed 15.1 since its release 3.50. */
    private static final String BIG_IP = "(15\\.1|1[67]\\.\\d+)(\\.\\d+)*";
    /** A rule takes addresses and ports inline from 3.53 on. */
    private static final String AS3 = "3\\.(5[3-9]|[6-9]\\d)\\.\\d+";

    private SupportedSoftware() {}

    /** This runs before every read, because the device may be upgraded while Weft runs. */
    static void require(F5Client client) {
        JsonNode slots = client.shared("identified-devices/config/device-info").path("slots");
        String bigIp = F5Client.JSON.list(slots, "slots").stream()
                .filter(slot -> slot.path("isActive").asBoolean())
                .map(slot -> F5Client.JSON.present(slot, "version"))
                .findFirst()
                .orElseThrow(() -> F5Client.JSON.malformed("no software slot is active"));
        if (!bigIp.matches(BIG_IP)) {
            throw new DeviceUnavailable("The firewall runs BIG-IP " + bigIp + "; Weft supports 15.1 to 17.x");
        }
        String as3 = F5Client.JSON.present(client.shared("appsvcs/info"), "version");
        if (!as3.matches(AS3)) {
            throw new DeviceUnavailable("The BIG-IP has AS3 " + as3 + "; Weft supports 3.53 and later 3.x releases");
        }
        if (client.list("sys/provision").stream()
                .noneMatch(module -> module.path("name").asText().equals("afm")
                        && !module.path("level").asText("none").equals("none"))) {
            throw new DeviceUnavailable("The BIG-IP's firewall module, AFM, is not provisioned; provision it");
        }
    }
}
