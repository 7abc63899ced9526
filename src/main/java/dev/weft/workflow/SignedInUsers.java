package dev.weft.workflow;

import java.util.List;
import org.camunda.bpm.engine.identity.User;
import org.camunda.bpm.engine.identity.UserQuery;
import org.camunda.bpm.engine.impl.Page;
import org.camunda.bpm.engine.impl.UserQueryImpl;
import org.camunda.bpm.engine.impl.context.Context;
import org.camunda.bpm.engine.impl.identity.ReadOnlyIdentityProvider;
import org.camunda.bpm.engine.impl.identity.db.DbReadOnlyIdentityServiceProvider;
import org.camunda.bpm.engine.impl.interceptor.CommandContext;
import org.camunda.bpm.engine.impl.interceptor.Session;
import org.camunda.bpm.engine.impl.interceptor.SessionFactory;
import org.camunda.bpm.engine.impl.persistence.entity.UserEntity;

/**
 * The engine has no accounts: people come from the identity provider. Cockpit and Tasklist still look users up to show
 * a name, so a look-up by ID answers with that ID. Being read-only also turns off the first-run "create an admin" page.
 */
final class SignedInUsers extends DbReadOnlyIdentityServiceProvider {

    @Override
    public UserQuery createUserQuery() {
        return new UserQueryImpl(Context.getProcessEngineConfiguration().getCommandExecutorTxRequired()) {
            @Override
            public long executeCount(CommandContext context) {
                return id == null ? 0 : 1;
            }

            @Override
            public List<User> executeList(CommandContext context, Page page) {
                if (id == null) {
                    return List.of();
                }
                UserEntity user = new UserEntity(id);
                user.setFirstName(id);
                user.setLastName("");
                return List.of(user);
            }
        };
    }

    static final class Factory implements SessionFactory {

        @Override
        public Class<?> getSessionType() {
            return ReadOnlyIdentityProvider.class;
        }

        @Override
        public Session openSession() {
            return new SignedInUsers();
        }
    }
}
