#pragma once

#include "core/calls/Tool.h"

#include <QCoreApplication>

namespace systole {

class GrepTool final : public BuiltInTool
{
    Q_DECLARE_TR_FUNCTIONS(GrepTool)

public:
    GrepTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
