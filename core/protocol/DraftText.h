#pragma once

#include "core/protocol/Approval.h"

#include <QCoreApplication>

namespace systole {

/// Builds the messages that tell the user which files of a draft are not applied. Each function returns an
/// empty string if the draft has no such files.
class DraftText
{
    Q_DECLARE_TR_FUNCTIONS(DraftText)

public:
    static QString ignored(const DraftFacts &facts, const QString &root);
    static QString ignoredNames(const DraftFacts &facts, const QString &root);
    static QString unreviewable(const DraftFacts &facts, const QString &root);
};

} // namespace systole
