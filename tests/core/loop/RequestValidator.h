#pragma once

#include "core/model/ModelClient.h"

namespace systole::testing {

/// Validates a request and counts its tokens as a strict server would, without using Systole's own code.
struct RequestValidator {
    QStringList problems;
    qint64 tokens = 0;

    /// The signature that a thinking block in the response needs in order to be valid.
    QByteArray signature;

    explicit RequestValidator(const ModelRequest &request);

private:
    void judgeBlock(const Block &block, const QByteArray &historySignature);
    void absorb(const QString &text);

    QStringList m_openCalls;
    QStringList m_allCalls;
    size_t m_hash = 0;
};

} // namespace systole::testing
