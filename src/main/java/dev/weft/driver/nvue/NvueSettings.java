package dev.weft.driver.nvue;

import dev.weft.platform.device.Tls;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.site.SettingChecks;
import java.util.List;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** How to reach the switches of one fabric. */
record NvueSettings(
        List<Switch> switches,
        String username,
        String password,
        @DefaultValue Tls tls) {
    /**
     * @param url such as https://leaf1.example.net:8765
     * @param aclEntries how many IPv4 rules fit in the switch's hardware. The default is the capacity of Spectrum-2 and
     *     later in atomic mode
     */
    record Switch(
            String name, String url, @DefaultValue("12500") int aclEntries) {
        Switch {
            SettingChecks.all(
                    () -> SettingChecks.required(name, "a switch's name"),
                    () -> SettingChecks.required(url, "the url of " + name));
            if (aclEntries < 1) {
                throw new InvalidValue("acl-entries of " + name + " is " + aclEntries + "; give at least 1");
            }
        }
    }

    NvueSettings {
        SettingChecks.all(
                () -> SettingChecks.required(switches, "switches"),
                () -> SettingChecks.required(username, "username"),
                () -> SettingChecks.required(password, "password"));
        SettingChecks.distinct(switches.stream().map(Switch::name), "switch");
    }

    @Override
    public String toString() {
        return "NvueSettings[" + switches.size() + " switches]";
    }
}
