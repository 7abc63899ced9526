package dev.weft.core.isolation;

import java.util.List;

/** The desired state of the whole site, from one snapshot of the database. */
public record SiteSnapshot(SiteState site, List<DomainState<?, ?>> domains) {

    /** The part of the domain that this class implements. */
    @SuppressWarnings("unchecked") // A domain's class fixes its type arguments.
    public <D, O> DomainState<D, O> of(Class<? extends IsolationDomain<D, O>> type) {
        return (DomainState<D, O>) domains.stream()
                .filter(state -> type.isInstance(state.domain()))
                .findFirst()
                .orElseThrow();
    }

    /** It stays equal for as long as nothing of the tenant's changes. */
    List<Object> tenantState(String tenant) {
        return domains.stream().map(state -> state.tenantState(tenant)).toList();
    }
}
