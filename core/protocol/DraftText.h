#pragma once

#include "core/protocol/Approval.h"

#include <QCoreApplication>

namespace systole {

/// Tells the user what of a draft is not applied. Each text is empty if there is nothing of its kind.
class DraftText
{
    Q_DECLARE_TR_FUNCTIONS(DraftText)

public:
    static QString ignored(const DraftFacts &facts, const QString &root);
    static QString unreviewable(const DraftFacts &facts, const QString &root);
};

} // namespace systole
