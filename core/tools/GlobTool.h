#pragma once

#include "core/calls/Tool.h"

#include <QCoreApplication>

namespace systole {

/// Lists the files whose paths match a glob pattern, newest first.
class GlobTool final : public BuiltInTool
{
    Q_DECLARE_TR_FUNCTIONS(GlobTool)

public:
    GlobTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
