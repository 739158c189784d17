#pragma once

#include "core/conversation/Message.h"
#include "core/settings/ModelCatalogue.h"

namespace systole {

/// A search that the provider runs within a request. Of the APIs, it is used with Messages only.
struct WebSearch {
    static constexpr double dollarsEach = 0.01;

    struct Findings {
        int searches = 0;
        QStringList sources; ///< A title and an address in each.
        QStringList errors;
    };

    QString query;
    QStringList allowedDomains;
    QStringList blockedDomains;

    static bool isOfferedBy(const ModelInfo &model);
    static Findings findingsIn(const Message &response);

    QByteArray toolJson() const;
};

} // namespace systole
