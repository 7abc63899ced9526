package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks the manual's index and links. {@link ManualLab} runs its examples. */
class ManualTest {
    private static final Path INDEX = Path.of("docs/README.md");
    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
    private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#{1,6} +(.+)$");

    @Test
    void everyPageIsInTheIndex() throws IOException {
        assertThat(linksIn(INDEX))
                .map(link -> INDEX.resolveSibling(link).normalize())
                .containsAll(pagesIn("docs").stream()
                        .filter(page -> !page.equals(INDEX))
                        .toList());
    }

    @Test
    void everyRelativeLinkLeadsToAFileAndAHeadingThatExist() throws IOException {
        List<Path> pages = new ArrayList<>(pagesIn("docs"));
        pages.addAll(List.of(Path.of("README.md"), Path.of("CHANGELOG.md")));
        List<String> broken = new ArrayList<>();

        for (Path page : pages) {
            for (String link : linksIn(page)) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                if (!Files.exists(target)
                        || (parts.length == 2 && !anchorsIn(target).contains(parts[1]))) {
                    broken.add(page + " links to " + link);
                }
            }
        }

        assertThat(broken).isEmpty();
    }

    private static List<Path> pagesIn(String directory) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(directory))) {
            return files.filter(file -> file.toString().endsWith(".md")).toList();
        }
    }

    private static String prose(Path page) throws IOException {
        return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
    }

    private static List<String> linksIn(Path page) throws IOException {
        return LINK.matcher(prose(page).replaceAll("`[^`\n]*`", ""))
                .results()
                .map(link -> link.group(1))
                .filter(link -> !link.matches("[a-z]+:.*"))
                .toList();
    }

    /** Derives each heading's anchor as GitHub does, which numbers the repeats of a heading. */
    private static Set<String> anchorsIn(Path page) throws IOException {
        Set<String> anchors = new HashSet<>();
        HEADING.matcher(prose(page)).results().forEach(heading -> {
            String anchor = LINK.matcher(heading.group(1).strip())
                    .replaceAll("")
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N} _-]", "")
                    .replace(' ', '-');
            String free = anchor;
            for (int repeat = 1; !anchors.add(free); repeat++) {
                free = anchor + "-" + repeat;
            }
        });
        return anchors;
    }
}
