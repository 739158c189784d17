#pragma once

#include <QString>

namespace systole {

// These functions explain to the model why its old_string does not match exactly one place in `view`, so that
// its next attempt can succeed. `view` is the file's content with LF line endings.

QString explainNoMatch(const QByteArray &view, const QByteArray &oldText);
QString explainSeveralMatches(const QByteArray &view, const QByteArray &oldText);

} // namespace systole
