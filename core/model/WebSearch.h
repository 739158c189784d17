#pragma once

#include "core/conversation/Message.h"
#include "core/settings/ModelCatalogue.h"

namespace systole {

/// Describes a web search that the provider runs within a request. It is used only with the Messages API.
struct WebSearch {
    static constexpr double dollarsEach = 0.01;

    struct Findings {
        int searches = 0;
        QStringList sources; ///< Each entry has the form "title: URL".
        QStringList errors; ///< The provider's error code for each search that failed.
    };

    QString query;
    QStringList allowedDomains;
    QStringList blockedDomains;

    static bool isOfferedBy(const ModelInfo &model);
    static Findings findingsIn(const Message &response);

    QByteArray toolJson() const;
};

} // namespace systole
