package dev.weft.core.isolation;

import java.util.List;

/**
 * The desired state of the whole site, from one snapshot of the database. An inspection adds the observed state to it.
 */
public record SiteSnapshot(SiteState site, List<DomainState<?, ?>> domains) {

    /** Returns the state of the domain that the given class implements. */
    @SuppressWarnings("unchecked") // A domain's class fixes its type arguments.
    public <D, O> DomainState<D, O> of(Class<? extends IsolationDomain<D, O>> type) {
        return (DomainState<D, O>) domains.stream()
                .filter(state -> type.isInstance(state.domain()))
                .findFirst()
                .orElseThrow();
    }

    /** Returns a value that stays equal for as long as the tenant's desired state does not change. */
    List<Object> tenantState(String tenant) {
        return domains.stream().map(state -> state.tenantState(tenant)).toList();
    }
}
