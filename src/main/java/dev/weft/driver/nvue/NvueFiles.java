package dev.weft.driver.nvue;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.util.StringQuotingChecker;
import dev.weft.domain.ethernet.SwitchUnderlay;
import dev.weft.domain.ethernet.UnderlayFiles;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InvalidValue;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** A switch's underlay as the YAML that {@code nv config patch} takes. */
@Component
class NvueFiles implements UnderlayFiles {
    /**
     * Keys with a colon are quoted, because YAML would read an unquoted community such as 5:15 as a number in base 60.
     */
    private static final ObjectMapper YAML = new YAMLMapper(YAMLFactory.builder()
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .stringQuotingChecker(new StringQuotingChecker.Default() {
                @Override
                public boolean needToQuoteName(String name) {
                    return name.contains(":") || super.needToQuoteName(name);
                }
            })
            .build());

    @Override
    public String of(SwitchUnderlay underlay, String release) {
        Release known = Optional.of(release)
                .filter(text -> text.matches("[0-9.]+"))
                .flatMap(Release::parse)
                .orElseThrow(() -> new InvalidValue("release", Release.unsupported(release)));
        SwitchConfig config =
                new SwitchConfig(underlay.name(), known, DeviceJson.object(), SwitchConfig.Operational.NONE);
        config.tree()
                .withObject("/system")
                .put("hostname", underlay.name().value())
                .withObject("/config/auto-save")
                .put("state", "enabled");
        try {
            new UnderlayEditor(config, underlay).write();
            return YAML.writeValueAsString(List.of(Map.of("set", config.tree())));
        } catch (Batch.RejectedCall unfit) {
            throw new Refusal(Problem.UNSUPPORTED, String.valueOf(unfit.getMessage()));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
