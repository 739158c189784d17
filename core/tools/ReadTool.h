#pragma once

#include "core/calls/Tool.h"

#include <QCoreApplication>

namespace systole {

class ReadTool final : public BuiltInTool
{
    Q_DECLARE_TR_FUNCTIONS(ReadTool)

public:
    ReadTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
