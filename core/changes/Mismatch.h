#pragma once

#include <QString>

namespace systole {

// Tell the model why its old_string does not pick one place in `view`, so that its next try does.

QString explainNoMatch(const QByteArray &view, const QByteArray &oldText);
QString explainSeveralMatches(const QByteArray &view, const QByteArray &oldText);

} // namespace systole
