package dev.weft.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.weft.testing.Chromium;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.DigestUtils;

/** Each picture in the manual carries the digest of its model. {@code -Dgolden.update} draws those that are out of date. */
class FlowPicturesLab {
    private static final String VIEWER = "META-INF/resources/webjars/bpmn-js/8.0.0/dist/bpmn-viewer.production.min.js";

    @ParameterizedTest
    @MethodSource("dev.weft.workflow.ModelLintLab#models")
    void theManualShowsTheModelAsItIs(String model) throws IOException {
        Path source = Path.of("processes", model);
        String picture = "flows/" + model.replace(".bpmn", ".svg");
        Path file = Path.of("docs", picture);
        String stamp = "<!-- Drawn by bpmn-js from " + model + ", "
                + DigestUtils.md5DigestAsHex(Files.readAllBytes(source)) + " -->\n";

        if (System.getProperty("golden.update") != null
                && !(Files.exists(file) && Files.readString(file).startsWith(stamp))) {
            Files.writeString(file, stamp + draw(Files.readString(source)) + "\n");
        }

        assertThat(Files.readAllLines(file).get(0) + "\n").isEqualTo(stamp);
        assertThat(Path.of("docs/flows.md")).content().contains("(" + picture + ")");
    }

    /** Draws the model on a white background, without the elements that only an editor needs. */
    private static String draw(String xml) throws IOException {
        try (Chromium chromium = new Chromium()) {
            Page page = chromium.newPage();
            page.addScriptTag(new Page.AddScriptTagOptions()
                    .setContent(new ClassPathResource(VIEWER).getContentAsString(StandardCharsets.UTF_8)));
            return page.evaluate("""
                    async xml => {
                      const viewer = new BpmnJS({ container: document.body });
                      await viewer.importXML(xml);
                      const svg = new DOMParser().parseFromString((await viewer.saveSVG()).svg, "image/svg+xml").documentElement;
                      svg.querySelectorAll(".djs-hit, .djs-outline").forEach(part => part.remove());
                      svg.style.background = "white";
                      return svg.outerHTML;
                    }""", xml)
                    .toString()
                    .replaceAll(" (class|data-element-id|lineHeight)=\"[^\"]*\"| style=\"display: block;\"", "")
                    .replaceAll("(\\.\\d\\d)\\d+", "$1");
        }
    }
}
