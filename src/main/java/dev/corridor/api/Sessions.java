package dev.corridor.api;

import dev.corridor.control.User;
import dev.corridor.control.Users;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.dao.DaoAuthenticationProvider;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.web.filter.OncePerRequestFilter;

/** Knows a person by a password, and then by a session. A reload that changes or removes the user ends the session. */
final class Sessions extends OncePerRequestFilter {
    private final Supplier<Users> users;

    Sessions(Supplier<Users> users) {
        this.users = users;
    }

    private record SignedIn(User user) implements UserDetails {
        @Override
        public Collection<? extends GrantedAuthority> getAuthorities() {
            return BearerTokens.authoritiesOf(user);
        }

        @Override
        public @Nullable String getPassword() {
            return user.encodedPassword();
        }

        @Override
        public String getUsername() {
            return user.name();
        }
    }

    AuthenticationProvider passwords() {
        return new DaoAuthenticationProvider(name -> users.get()
                .named(name)
                .filter(user -> user.password() != null)
                .map(SignedIn::new)
                .orElseThrow(() -> new UsernameNotFoundException("unknown")));
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        Authentication known = SecurityContextHolder.getContext().getAuthentication();
        if (known != null && known.getPrincipal() instanceof SignedIn person) {
            if (users.get().named(person.getUsername()).equals(Optional.of(person.user))) {
                request.setAttribute(BearerTokens.USER, person.user);
            } else {
                SecurityContextHolder.clearContext();
                Optional.ofNullable(request.getSession(false)).ifPresent(HttpSession::invalidate);
            }
        }
        chain.doFilter(request, response);
    }
}
