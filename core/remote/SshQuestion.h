#pragma once

#include <QObject>

class QLocalSocket;

namespace systole {

/// Something that ssh wants to know from the user. The object is destroyed once ssh has the answer, or no
/// longer waits for it.
class SshQuestion : public QObject
{
    Q_OBJECT

public:
    enum class Kind {
        Secret, ///< A passphrase, a password or a code.
        Confirmation, ///< Whether to trust a host's key, or to use one of the user's.
        Notice ///< A request to touch a security key, which takes no answer.
    };

    /// `helper` is the connection to systole-askpass, and becomes the parent. `hint` is ssh's
    /// SSH_ASKPASS_PROMPT.
    SshQuestion(const QString &text, const QString &hint, QLocalSocket *helper);

    Kind kind() const { return m_kind; }
    const QString &text() const { return m_text; }

    /// A confirmation ignores `secret`.
    void answer(const QString &secret);
    void refuse();

private:
    QString m_text;
    Kind m_kind;
    QLocalSocket *m_helper;
};

} // namespace systole
