#include "core/mcp/McpAuthorization.h"

namespace systole {

McpAuthorization::McpAuthorization(const McpEntry &entry, CredentialStore *store)
    : m_entry(entry)
    , m_name(McpSignIn::credentialsName(entry))
    , m_store(store)
{
    if (!isAvailable())
        return;
    connect(store, &CredentialStore::tokenChanged, this, [this](const QString &name) {
        if (name == m_name)
            takeToken(m_store->cached(m_name).accessToken);
    });
    m_token = store->cached(m_name).accessToken;
}

bool McpAuthorization::isAvailable() const
{
    return m_store && m_entry.command.isEmpty() && m_entry.problem.isEmpty()
        && m_entry.headersHelper.isEmpty() && m_entry.disabledReason == McpEntry::DisabledReason::None
        && isSecureAddress(m_entry.url)
        && !m_entry.headers.keys().contains(u"Authorization", Qt::CaseInsensitive);
}

QString McpAuthorization::storageProblem() const
{
    return m_token.isEmpty() ? QString() : m_store->storageProblem(m_name);
}

QFuture<Result<void>> McpAuthorization::renew(const McpError &refusal)
{
    m_challenge = AuthChallenge::parse(refusal.challenge);
    const QString remedy =
        tr("Sign in under /mcp in the window, or with: systole mcp login %1").arg(m_entry.name);
    if (m_challenge.wantsMoreScope) {
        // The scope is stored, so that a sign-in from another process asks for it too.

        const Result<void> refused =
            fail(ErrorKind::NotFound, tr("It wants you to allow more. %1").arg(remedy));
        return chainFuture(
            m_store->load(m_name), this, [this, added = m_challenge.scope, refused](Credentials stored) {
                QStringList scopes = QString(stored.scope + u' ' + added).split(u' ', Qt::SkipEmptyParts);
                scopes.removeDuplicates();
                stored.scope = scopes.join(u' ');
                return mapFuture(m_store->save(m_name, stored), this,
                                 [refused](const Result<void> &) { return refused; });
            });
    }
    return mapFuture(m_store->accessToken(m_name, refusal.token), this,
                     [this, remedy](const Result<QString> &token) -> Result<void> {
                         if (!token)
                             return fail(
                                 token.error().kind,
                                 QStringList{tr("It wants you to sign in."), token.error().message, remedy}
                                     .join(u' ')
                                     .simplified());
                         takeToken(*token);
                         return {};
                     });
}

QFuture<Result<PendingSignIn>> McpAuthorization::signIn()
{
    if (!isAvailable())
        return readyFuture<Result<PendingSignIn>>(fail(
            ErrorKind::InvalidInput,
            tr("Signing in is for a server at an https address, whose entry has no Authorization header.")));
    if (m_signIn)
        return m_pending;
    m_signIn = makeChild<McpSignIn>(this, m_entry, m_challenge, *m_store);
    m_pending = mapFuture(m_signIn->start(), this, [this](Result<PendingSignIn> pending) {
        if (!pending) {
            m_signIn.reset();
            return pending;
        }
        pending->finished = mapFuture(pending->finished, this, [this](const Result<void> &finished) {
            m_signIn.reset();
            takeToken(m_store->cached(m_name).accessToken);
            return finished;
        });
        return pending;
    });
    return m_pending;
}

QFuture<Result<void>> McpAuthorization::signOut()
{
    return isAvailable() ? m_store->signOut(m_name) : readyFuture(Result<void>());
}

void McpAuthorization::reload()
{
    if (!m_token.isEmpty())
        m_store->load(m_name);
}

void McpAuthorization::takeToken(const QString &token)
{
    if (std::exchange(m_token, token) != token)
        emit tokenChanged();
}

} // namespace systole
