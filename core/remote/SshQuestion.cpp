#include "core/remote/SshQuestion.h"

#include "core/base/StreamMessages.h"

#include <QLocalSocket>

using namespace Qt::StringLiterals;

namespace systole {

SshQuestion::SshQuestion(const QString &text, const QString &hint, QLocalSocket *helper)
    : QObject(helper)
    , m_text(text.trimmed())
    , m_kind(hint == u"none"                                       ? Kind::Notice
                 : hint == u"confirm" || text.contains(u"(yes/no") ? Kind::Confirmation
                                                                   : Kind::Secret)
    , m_helper(helper)
{
}

void SshQuestion::answer(const QString &secret)
{
    sendMessage(*m_helper, m_kind == Kind::Confirmation ? u"yes"_s : secret);
    m_helper->disconnectFromServer();
}

void SshQuestion::refuse()
{
    m_helper->disconnectFromServer();
}

} // namespace systole
