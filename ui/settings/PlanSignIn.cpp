#include "ui/settings/PlanSignIn.h"

#include "ui/widgets/Browser.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/MessageDialog.h"
#include "ui/widgets/Widgets.h"

using namespace Qt::StringLiterals;

namespace systole {

PlanSignIn::PlanSignIn(Backend &backend, QWidget *parent)
    : QWidget(parent)
    , m_backend(backend)
    , m_signIn(new Button(tr("Continue with ChatGPT"), Button::Look::Primary))
    , m_usage(new Button(tr("Manage usage")))
    , m_signOut(new Button(tr("Sign out")))
    , m_state(new TextLabel({}, uiFont(12)))
{
    m_signIn->setObjectName(u"signIn"_s);
    m_usage->setObjectName(u"manageUsage"_s);
    m_signOut->setObjectName(u"signOut"_s);
    m_state->setObjectName(u"signInState"_s);
    m_state->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QHBoxLayout *buttons = row(nullptr, {}, 8);
    for (Button *button : {m_signIn, m_usage, m_signOut}) {
        button->setHeight(32);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    QVBoxLayout *layout = column(this, {}, 8);
    layout->addLayout(buttons);
    layout->addWidget(m_state);
    setFocusProxy(m_signIn);

    connect(m_signIn, &Button::clicked, this, &PlanSignIn::signIn);
    connect(m_usage, &Button::clicked, this, [this] { openInBrowser(QUrl(planUsageUrl), this); });
    connect(m_signOut, &Button::clicked, this, [this] {
        whenFinished(m_backend.signOut(m_provider), this, [this](const Result<void> &outcome) {
            emit signedOut();
            if (!outcome)
                MessageDialog::inform(this, tr("Signed out"), outcome.error().message);
        });
    });
}

void PlanSignIn::present(const Provider &provider, bool isSignedIn)
{
    if (std::exchange(m_provider, provider).origin() != provider.origin() || !provider.usesPlan())
        m_attempt.reset();

    m_signIn->setVisible(!isSignedIn);
    m_usage->setVisible(isSignedIn);
    m_signOut->setVisible(isSignedIn);
    const Backend::Account account = m_backend.accountOf(provider);
    if (isSignedIn)
        showState(tr("Signed in as %1. %2").arg(account.name, account.storageProblem).trimmed(), false);
    else if (!m_attempt)
        showState(tr("Your Plus or Pro plan pays, and you need no API key. The sign-in opens your browser."),
                  false);
}

void PlanSignIn::signIn()
{
    m_attempt = makeChild<QObject>(this);
    showState(tr("Waiting for you to sign in, in your browser…"), false);
    whenFinished(m_backend.signIn(m_provider, m_attempt.get()), m_attempt.get(),
                 [this](const Result<PendingSignIn> &pending) {
                     if (!pending) {
                         finish(fail(pending));
                         return;
                     }
                     whenFinished(pending->finished, m_attempt.get(),
                                  [this](const Result<void> &outcome) { finish(outcome); });
                     openInBrowser(pending->url, this);
                 });
}

void PlanSignIn::finish(const Result<void> &outcome)
{
    if (!outcome) {
        // The attempt stays, so that present() does not replace the message.
        showState(outcome.error().message, true);
        return;
    }
    m_attempt.reset();
    emit signedIn();
}

void PlanSignIn::showState(const QString &text, bool isProblem)
{
    m_state->setToken(isProblem ? &Theme::red : &Theme::faint);
    m_state->setText(text);
}

} // namespace systole
