package dev.weft.assurance.review;

import static java.util.stream.Collectors.groupingBy;

import dev.weft.core.isolation.Unreviewed;
import java.util.Comparator;
import java.util.List;

/** The same unreviewed content on one or more devices, which an admin can accept in one step. */
public record UnreviewedGroup(String digest, String system, List<String> devices, String path, List<String> content) {
    /** The groups with the most devices come first. */
    static List<UnreviewedGroup> of(List<Unreviewed> parts) {
        return parts.stream().collect(groupingBy(Unreviewed::digest)).entrySet().stream()
                .map(same -> {
                    Unreviewed first = same.getValue().get(0);
                    List<String> devices = same.getValue().stream()
                            .map(Unreviewed::device)
                            .sorted()
                            .toList();
                    return new UnreviewedGroup(same.getKey(), first.system(), devices, first.path(), first.content());
                })
                .sorted(Comparator.comparing((UnreviewedGroup group) -> -group.devices.size())
                        .thenComparing(UnreviewedGroup::system)
                        .thenComparing(UnreviewedGroup::path)
                        .thenComparing(UnreviewedGroup::digest))
                .toList();
    }
}
