package dev.weft.core.isolation;

import dev.weft.core.sync.SyncTarget;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/**
 * The desired and the observed state of one domain in an inspection.
 *
 * @param observed what was read, by target name. A target that the site lacks, or that could not be read, is left out
 */
public record DomainState<D, O>(IsolationDomain<D, O> domain, D desired, Map<String, O> observed) {

    static <D, O> DomainState<D, O> load(IsolationDomain<D, O> domain, SiteState site) {
        return new DomainState<>(domain, domain.desiredState(site), new ConcurrentSkipListMap<>());
    }

    public Optional<O> observed(String target) {
        return Optional.ofNullable(observed.get(target));
    }

    void observe(String target) {
        domain.observe(target, desired).ifPresent(seen -> observed.put(target, seen));
    }

    /** Pairs the same observed state with a newly loaded desired state. */
    DomainState<D, O> reload(SiteState site) {
        return new DomainState<>(domain, domain.desiredState(site), observed);
    }

    Object tenantState(String tenant) {
        return domain.tenantState(desired, tenant);
    }

    Stream<Coverage> coverage(Set<String> unread, Set<String> vouchedFor) {
        return domain.targets().stream().map(SyncTarget::name).flatMap(target -> {
            Coverage.Basis basis = unread.contains(target)
                    ? Coverage.Basis.UNREADABLE
                    : observed(target)
                            .map(seen -> Coverage.Basis.valueOf(
                                    domain.sourceOf(desired, seen).name()))
                            .orElse(Coverage.Basis.NOT_MANAGED);
            return domain.coveredBy(target).stream()
                    .map(name -> new Coverage(name, basis, vouchedFor.contains(target)));
        });
    }

    Stream<CheckResults> check() {
        return domain.targets().stream()
                .flatMap(target -> observed(target.name()).stream())
                .flatMap(seen -> domain.check(desired, seen).stream());
    }
}
