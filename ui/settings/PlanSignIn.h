#pragma once

#include "core/session/Backend.h"

#include <QWidget>

namespace systole {

class Button;
class TextLabel;

/// Lets the user sign in to a ChatGPT plan and out of it, and shows the account.
class PlanSignIn : public QWidget
{
    Q_OBJECT

public:
    explicit PlanSignIn(Backend &backend, QWidget *parent = nullptr);

    void present(const Provider &provider, bool isSignedIn);

signals:
    void signedIn();
    void signedOut();

private:
    void signIn();
    void finish(const Result<void> &outcome);
    void showState(const QString &text, bool isProblem);

    Backend &m_backend;
    Provider m_provider;

    LaterPtr<QObject> m_attempt; ///< Owns the sign-in that is under way, if any.
    Button *m_signIn;
    Button *m_usage;
    Button *m_signOut;
    TextLabel *m_state;
};

} // namespace systole
