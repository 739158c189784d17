#pragma once

#include "core/model/ModelClient.h"

namespace systole::testing {

/// What a strict server makes of a request, worked out without Systole's own code.
struct RequestJudge {
    QStringList problems;
    qint64 tokens = 0;

    /// Thinking in the answer is valid only with this signature.
    QByteArray signature;

    explicit RequestJudge(const ModelRequest &request);

private:
    void judgeBlock(const Block &block, const QByteArray &historySignature);
    void absorb(const QString &text);

    QStringList m_openCalls;
    QStringList m_allCalls;
    size_t m_hash = 0;
};

} // namespace systole::testing
